# A GitHub Actions workflow that holds a live referee to your own cases. Save it in .github/workflows/, and set the
# repository variable TABLETOP_REFEREE to where pip finds the referee, such as git+https://<host>/<path>.git@<commit>.
name: Rule contract
on: [push, pull_request]

jobs:
  cases:
    runs-on: ubuntu-latest
    env:
      SOURCE: ${{ vars.TABLETOP_REFEREE }}
      REFEREE_PORT: "8000"
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with: {python-version: "3.12"}
      - name: Install the referee
        run: |
          python -m venv .referee-env
          .referee-env/bin/pip install --quiet "$SOURCE"
      - name: Start it
        run: |
          .referee-env/bin/referee serve > referee.log 2>&1 &
          echo $! > referee.pid
          curl --silent --fail --retry 30 --retry-delay 1 --retry-connrefused "http://127.0.0.1:$REFEREE_PORT/healthz"
      - name: Run the cases
        run: .referee-env/bin/referee test cases --url "http://127.0.0.1:$REFEREE_PORT" --junit results.xml
      - name: Stop it
        if: always()
        run: kill "$(cat referee.pid)"
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: results
          path: |
            results.xml
            referee.log
