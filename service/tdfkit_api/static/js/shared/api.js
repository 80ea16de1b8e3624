/** What every request carries. `base` is a held game's name or a File. The key lives here and nowhere else. */
export const connection = { dialect: "", base: "", key: "", onKeyNeeded() {} };

/** A failure that the user can read, with diagnostics if the fault lies in the files. */
export class Problem extends Error {
  constructor(message, diagnostics = []) {
    super(message);
    this.diagnostics = diagnostics;
  }
}

/** POST `files` ({field: File}) to /v1/`operation`. Resolves to a successful Response. */
async function post(operation, files, options, signal) {
  const body = new FormData();
  for (const [field, file] of Object.entries(files)) body.append(field, file);
  const settings = Object.entries({ ...options, dialect: connection.dialect || options.dialect });
  const query = new URLSearchParams(settings.filter(([, value]) => value));
  const headers = connection.key ? { Authorization: `Bearer ${connection.key}` } : {};
  const response = await fetch(`v1/${operation}?${query}`, { method: "POST", body, headers, signal }).catch(() => {
    throw new Problem(
      "The upload failed. Either the server is out of reach, or the file has changed since you chose it.",
    );
  });
  if (response.ok) return response;
  if (response.status === 401) {
    connection.onKeyNeeded();
    throw new Problem(
      connection.key ? "The server does not accept that API key." : "The server needs an API key.",
    );
  }
  // A proxy in front of the service may answer in HTML.
  const problem = await response.json().catch(() => ({}));
  const id = response.status === 500 && response.headers.get("X-Request-Id");
  if (id) throw new Problem(`The server failed. Its log has the cause under the request id ${id}.`);
  const fallback = `The server answered ${response.status} ${response.statusText}`;
  throw new Problem(
    problem.detail || problem.title || fallback,
    [400, 422].includes(response.status) ? problem.diagnostics : [],
  );
}

/** As `post`, for an operation that reads a mod over the chosen base game. An upload may have a `root`. */
export function postMod(operation, files, options, signal) {
  const { base } = connection;
  options = { ...options, root: files.file?.root };
  return base instanceof File
    ? post(operation, { ...files, base }, options, signal)
    : post(operation, files, { ...options, base }, signal);
}

export const postForJson = async (...request) => (await post(...request)).json();

export const postForBytes = async (...request) => new Uint8Array(await (await post(...request)).arrayBuffer());
