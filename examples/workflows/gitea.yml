# Save as .gitea/workflows/review.yml or .forgejo/workflows/review.yml.
# The runner's image needs git, bash, and Python 3.11 or later with venv.
name: Review
on: pull_request
jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: https://forge.example/OWNER/tdfkit@main
