"""Runs the model tier against a real llama-server on loopback, with a small instruction model."""

import json
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import gguf
import ml_dtypes  # noqa: F401 (it teaches NumPy the weights' type)
import numpy as np
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file

from binary import BURYSU

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
SENTENCES = ["an island at dusk", "more fog", "a desert at night", "remove the trees", "add a red sphere"]


def convert(path: Path) -> None:
    """Writes the published weights in llama.cpp's format."""
    config, chat, words = (
        json.loads(Path(hf_hub_download(MODEL, f"{name}.json")).read_text())
        for name in ("config", "tokenizer_config", "tokenizer")
    )
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads["q_proj"])
    writer.add_head_count_kv(heads["k_proj"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])

    vocabulary, special = words["model"]["vocab"], {token["content"] for token in words["added_tokens"]}
    tokens = sorted(vocabulary, key=vocabulary.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if each in special else gguf.TokenType.NORMAL for each in tokens])
    writer.add_token_merges([pair if isinstance(pair, str) else " ".join(pair) for pair in words["model"]["merges"]])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(chat["chat_template"])

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, stored in load_file(hf_hub_download(MODEL, "model.safetensors")).items():
        weights = stored.astype(np.float16 if stored.ndim == 2 else np.float32)
        if count := heads.get(name.split(".")[-2]):
            # llama.cpp rotates neighbouring pairs, where the published layout pairs each head's two halves.
            weights = weights.reshape(count, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
        writer.add_tensor(str(names.get_name(name, try_suffixes=(".weight",))), weights)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def wait_for(url: str, server: subprocess.Popen[bytes]) -> None:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    while server.poll() is None:
        try:
            direct.open(f"{url}/health", timeout=5)
        except OSError:
            time.sleep(0.5)
        else:
            return
    sys.exit("llama-server did not start")


def main() -> None:
    weights = Path("target/smollm2-135m.gguf")
    if not weights.exists():
        convert(weights.with_suffix(".draft"))
        weights.with_suffix(".draft").rename(weights)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url, advised = f"http://127.0.0.1:{port}", 0
    options = ["-m", str(weights), "--host", "127.0.0.1", "--port", str(port), "-c", "4096", "-np", "1", "-t", "1"]
    with subprocess.Popen(["llama-server", *options], stderr=subprocess.DEVNULL) as server:
        try:
            wait_for(url, server)
            for sentence in SENTENCES:
                began = time.monotonic()
                command = [BURYSU, "run", "--prompt", sentence, "--model-url", url, "--model-timeout", "300", "--json"]
                (reply,) = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
                is_advised = not any("model" in warning for warning in reply.get("warnings", []))
                advised += is_advised
                lines, reader = "; ".join(reply["value"]["lines"]), "model" if is_advised else "offline"
                print(f"{sentence:<20}{time.monotonic() - began:5.1f} s  {reader}  {lines[:110]}")
        finally:
            server.terminate()
    sys.exit(0 if advised else "no answer of the model's was used")


if __name__ == "__main__":
    main()
