#!/bin/sh
# For any CI system. Run it in a checkout of the pull request, with tdfkit installed and these set:
#   TDFKIT_TOKEN   a secret token that may write comments
#   API_URL        https://api.github.com, or https://HOST/api/v1 for Gitea and Forgejo
#   REPOSITORY     OWNER/NAME
#   PULL_REQUEST   its number
#   TARGET_BRANCH  the branch that it goes into
# Keep report.md as an artifact: it is never cut.
set -eu
tdfkit comment --api-url "$API_URL" --repo "$REPOSITORY" --pr "$PULL_REQUEST" --target "$TARGET_BRANCH" \
  --output report.md --fail-on error
