name: tdfkit review
description: Says on a pull request what changed for which unit, and what the change broke.
inputs:
  path:
    description: The mod's folder, from the top of the repository.
    default: "."
  base:
    description: The game that the mod overlays, as a folder or an archive on the runner.
    default: ""
  dialect:
    description: ta, kingdoms, spring or trainz. By default the mod's own files tell.
    default: ""
  fail-on:
    description: Fail if the change introduces a finding of this level or above (error, warning, note or never).
    default: error
  comment:
    description: Whether to comment. The job summary is written either way.
    default: "true"
  token:
    description: A token that may write pull requests. With a read-only one, no comment is posted.
    default: ${{ github.token }}
  python:
    description: The command that starts Python 3.11 or later.
    default: python3
runs:
  using: composite
  steps:
    - name: Install tdfkit
      shell: bash
      env:
        PYTHON: ${{ inputs.python }}
      # -I keeps the pull request's own files off Python's path.
      run: |
        [ -e "$RUNNER_TEMP/tdfkit/python-path" ] ||
          "$PYTHON" -I "$GITHUB_ACTION_PATH/service/tdfkit_cli/review/install.py" "$RUNNER_TEMP/tdfkit"
    - name: Review the pull request
      shell: bash
      env:
        MOD_PATH: ${{ inputs.path }}
        MOD_BASE: ${{ inputs.base }}
        DIALECT: ${{ inputs.dialect }}
        FAIL_ON: ${{ inputs.fail-on }}
        COMMENT: ${{ inputs.comment }}
        TDFKIT_TOKEN: ${{ inputs.token }}
      run: |
        options=(--optional "--path=$MOD_PATH" "--fail-on=$FAIL_ON")
        [ -z "$MOD_BASE" ] || options+=("--base=$MOD_BASE")
        [ -z "$DIALECT" ] || options+=("--dialect=$DIALECT")
        [ "$COMMENT" = true ] || options+=(--no-post)
        "$(cat "$RUNNER_TEMP/tdfkit/python-path")" -I -m tdfkit_cli comment "${options[@]}"
