# Save as .github/workflows/review.yml. OWNER is the account that holds your copy of tdfkit.
name: Review
on: pull_request
permissions:
  contents: read
  pull-requests: write
concurrency:
  group: review-${{ github.event.pull_request.number }}
  cancel-in-progress: true
jobs:
  review:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: OWNER/tdfkit@main
