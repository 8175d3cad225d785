"""Compile a sentence-transformers cross-encoder to int8 ONNX: `python -m … MODEL FOLDER`.

It runs once, in a process of its own, so that a server never holds torch in memory.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from sentence_transformers import CrossEncoder

from workflow.search.reranker import MAX_TOKENS, MODEL_FILE, TOKENIZER_FILE


class _OnePair(torch.nn.Module):
    """A single pair has no padding, so the graph needs no attention mask."""

    def __init__(self, network: torch.nn.Module, *, segmented: bool) -> None:
        super().__init__()
        self.network = network
        self.segmented = segmented

    def forward(self, tokens: torch.Tensor) -> torch.Tensor:
        segments = tokens[1:] if self.segmented else None
        logits: torch.Tensor = self.network(input_ids=tokens[:1], token_type_ids=segments).logits
        return logits


def quantize(model: str, folder: Path) -> None:
    encoder = CrossEncoder(model, device="cpu", model_kwargs={"attn_implementation": "eager"})
    if encoder.model is None or encoder.num_labels != 1:
        raise SystemExit(f"{model} does not give one relevance score for a pair.")
    segmented = "token_type_ids" in encoder.tokenizer.model_input_names
    example = torch.stack([torch.full((16,), 100), torch.zeros(16, dtype=torch.long)])
    with TemporaryDirectory(dir=folder.parent) as scratch:
        exported, built = Path(scratch, "fp32.onnx"), Path(scratch, "built")
        torch.onnx.export(
            _OnePair(encoder.model.float(), segmented=segmented).eval(),
            (example,),
            exported,
            input_names=["tokens"],
            dynamic_shapes=({1: torch.export.Dim("length", max=MAX_TOKENS)},),
            dynamo=True,
            verbose=False,
        )
        graph = onnx.load(exported)
        del graph.graph.value_info[:]  # the quantizer transposes weights, then distrusts these
        built.mkdir()
        # Without VNNI, x86 multiplies 8-bit numbers with a sum that can saturate; 7 bits cannot.
        quantize_dynamic(
            graph,
            built / MODEL_FILE,
            weight_type=QuantType.QInt8,
            per_channel=True,
            reduce_range=True,
        )
        encoder.tokenizer.backend_tokenizer.save(str(built / TOKENIZER_FILE))
        built.rename(folder)


if __name__ == "__main__":
    quantize(sys.argv[1], Path(sys.argv[2]))
