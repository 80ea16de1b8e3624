const TEXT_TYPE = /^(text\/|application\/yaml)/;
const results = new Map(); // the last text result of each URL, as {href, text}

/** Let each upload be left empty, and say which sample is sent then. Returns the samples by path and part. */
function allowSamples(spec) {
  const samples = new Map();
  for (const [path, { post }] of Object.entries(spec.paths)) {
    const form = post?.requestBody?.content["multipart/form-data"];
    if (!form) continue;
    samples.set(path, form["x-samples"]);
    post.requestBody = { content: { "multipart/form-data": { schema: { ...form.schema, required: [] } } } };
    for (const [part, name] of Object.entries(form["x-samples"]))
      form.schema.properties[part].description +=
        ` Left empty, it is [${name}](/docs/samples/${encodeURI(name)}).`;
  }
  return samples;
}

async function addSamples(request, samples = {}) {
  const form = request.body instanceof FormData ? request.body : new FormData();
  for (const [part, value] of [...form]) if (!(value instanceof File)) form.delete(part);
  for (const [part, name] of Object.entries(samples))
    if (!form.has(part))
      form.set(part, await (await fetch(`/docs/samples/${encodeURIComponent(name)}`)).blob(), name);
  return { ...request, body: request.method === "POST" ? form : undefined };
}

/** Swagger UI reads every text result as UTF-8, which the game's text seldom is. So the bytes are kept here. */
async function fetchKeepingBytes(url, request) {
  const headers = Object.entries(request.headers).filter(([name]) => name.toLowerCase() !== "content-type");
  const response = await fetch(url, { ...request, headers }); // the browser adds the form's type and boundary
  const type = response.headers.get("Content-Type") ?? "";
  if (TEXT_TYPE.test(type)) {
    const bytes = await response.clone().arrayBuffer();
    URL.revokeObjectURL(results.get(response.url)?.href);
    results.set(response.url, {
      href: URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" })),
      text: decode(bytes, type.match(/charset=(.+)/)?.[1]),
    });
  }
  return response;
}

function decode(bytes, charset) {
  try {
    return new TextDecoder(charset).decode(bytes);
  } catch {
    return `(This browser cannot show ${charset} text.)`;
  }
}

function fileName(disposition = "") {
  const exact = disposition.match(/filename\*=UTF-8''(.+)/)?.[1];
  return exact ? decodeURIComponent(exact) : (disposition.match(/filename="(.+?)"/)?.[1] ?? "result.txt");
}

/** Shows a text result, with a link to its exact bytes. */
const responseBody =
  (Original, { React }) =>
  (props) => {
    const h = React.createElement;
    const result = TEXT_TYPE.test(props.contentType) && results.get(props.url);
    if (!result) return h(Original, props);
    const download = fileName(props.headers["content-disposition"]?.toString());
    return h(
      "div",
      null,
      h("h5", null, "Response body"),
      h("p", null, h("a", { href: result.href, download }, "Download file")),
      h("pre", { className: "microlight text-result" }, result.text),
    );
  };

const spec = await (await fetch("/openapi.json")).json();
const samples = allowSamples(spec);
SwaggerUIBundle({
  dom_id: "#swagger-ui",
  spec,
  deepLinking: true,
  validatorUrl: null,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: 0,
  requestInterceptor: async (request) => ({
    ...(await addSamples(request, samples.get(new URL(request.url, location).pathname))),
    userFetch: fetchKeepingBytes,
  }),
  plugins: [() => ({ wrapComponents: { responseBody } })],
});
