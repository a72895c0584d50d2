# Copy to .github/workflows/. It gates each pull request against its base, and keeps one comment up to date.
name: Countersign
on: pull_request

permissions:
  contents: read
  pull-requests: write

concurrency:
  group: countersign-${{ github.event.pull_request.number }}
  cancel-in-progress: true

jobs:
  gate:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          # The checkout is the pull request merged into its base, so its first parent is the base.
          fetch-depth: 2
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm ci

      # Ids and hashes only. With them, a critical failure stands when the job is run again.
      - uses: actions/cache/restore@v4
        with:
          path: ${{ runner.temp }}/countersign.attempts
          key: countersign-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: countersign-

      - name: Gate
        run: >-
          npx --no countersign gate --against git:HEAD^1 --attempts "$RUNNER_TEMP/countersign.attempts"
          --summary "$RUNNER_TEMP/summary.md" --junit "$RUNNER_TEMP/junit.xml" --bundle "$RUNNER_TEMP/run.bundle"
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}

      - uses: actions/cache/save@v4
        if: ${{ always() }}
        with:
          path: ${{ runner.temp }}/countersign.attempts
          key: countersign-${{ github.run_id }}-${{ github.run_attempt }}

      - name: Comment
        if: ${{ !cancelled() }}
        run: |
          cd "$RUNNER_TEMP"
          [ -s summary.md ] || echo '## ⚠️ Countersign could not run: see the log' > summary.md
          cat summary.md >> "$GITHUB_STEP_SUMMARY"
          { echo '<!-- countersign -->'; cat summary.md; } > comment.md
          ours='.[] | select(.user.login == "github-actions[bot]" and (.body | startswith("<!-- countersign -->"))) | .id'
          id=$(gh api "repos/$GITHUB_REPOSITORY/issues/$PULL_REQUEST/comments" --paginate --jq "$ours" | tail -n 1)
          if [ -n "$id" ]; then
            gh api --silent --method PATCH "repos/$GITHUB_REPOSITORY/issues/comments/$id" --field body=@comment.md
          else
            gh api --silent --method POST "repos/$GITHUB_REPOSITORY/issues/$PULL_REQUEST/comments" --field body=@comment.md
          fi
        env:
          GH_TOKEN: ${{ github.token }}
          PULL_REQUEST: ${{ github.event.pull_request.number }}

      # The bundle holds patient text, so it leaves the machine only encrypted.
      - name: Encrypt the run
        if: ${{ failure() }}
        run: |
          [ -n "$PASSPHRASE" ] && [ -f "$RUNNER_TEMP/run.bundle" ] || exit 0
          gpg --batch --symmetric --pinentry-mode loopback --passphrase-fd 0 "$RUNNER_TEMP/run.bundle" <<< "$PASSPHRASE"
        env:
          PASSPHRASE: ${{ secrets.COUNTERSIGN_BUNDLE_PASSPHRASE }}
      - uses: actions/upload-artifact@v4
        if: ${{ failure() }}
        with:
          name: countersign-attempt-${{ github.run_attempt }}
          path: |
            ${{ runner.temp }}/run.bundle.gpg
            ${{ runner.temp }}/junit.xml
          retention-days: 7
