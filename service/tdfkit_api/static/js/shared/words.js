const numbers = new Intl.NumberFormat("en", {
  maximumFractionDigits: 2,
  maximumSignificantDigits: 3,
  roundingPriority: "morePrecision",
});

export function show(value) {
  if (typeof value === "number") return numbers.format(value);
  return Array.isArray(value) ? value.join(", ") : String(value ?? "");
}

export const withUnit = (value, unit) => (unit && value != null ? `${show(value)} ${unit}` : show(value));

export const counted = (count, noun) => `${show(count)} ${noun}${count === 1 ? "" : "s"}`;

export const place = ({ file, line, column }) => [file, line, column].filter(Boolean).join(":");

export const dialectTitle = (name) =>
  [...document.getElementById("dialect").options].find((option) => option.value === name)?.text ?? name;
