on: pull_request
permissions: { contents: read, pull-requests: write }
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: hashicorp/setup-terraform@v3
      # Install stablekeys, and get credentials.
      - run: |
          for env in dev staging prod; do
            terraform init -reconfigure -backend-config="$env.tfbackend"
            if [ -f "moves/$env.tf" ]; then cp "moves/$env.tf" moved_this_state.tf; fi
            terraform plan -var-file="$env.tfvars" -out="$env.plan"
            rm -f moved_this_state.tf
          done
      - run: stablekeys check --plan dev.plan --plan staging.plan --plan prod.plan --format markdown >comment.md
      - if: always() && hashFiles('comment.md')
        run: gh pr comment "$PR" --body-file comment.md
        env:
          GH_TOKEN: ${{ github.token }}
          PR: ${{ github.event.number }}
