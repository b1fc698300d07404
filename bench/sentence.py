"""Times whole sentences through `burysu mcp`: reading, editing, the transcript and the JSON both ways."""

import json
import subprocess
import time

from binary import BURYSU

SENTENCES = ["a little more fog and far fewer clouds", "less fog, more clouds", "tallr trees", "shorter trees"] * 500


def main() -> None:
    calls = [{"name": "prompt", "arguments": {"sentence": sentence}} for sentence in SENTENCES]
    requests = [json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}) for call in calls]
    start = time.perf_counter()
    answers = subprocess.check_output([BURYSU, "mcp"], input="\n".join(requests) + "\n", text=True).splitlines()
    milliseconds = (time.perf_counter() - start) * 1000 / len(SENTENCES)
    succeeded = sum(not json.loads(answer)["result"].get("isError") for answer in answers)
    print(f"{succeeded} of {len(SENTENCES)} sentences succeeded, in {milliseconds:.3f} ms each, start-up included")


if __name__ == "__main__":
    main()
