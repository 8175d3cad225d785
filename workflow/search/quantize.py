"""Compile a sentence-transformers cross-encoder to int8 ONNX: `python -m … MODEL FOLDER`.

It runs once, in a process of its own, so that a server never holds torch in memory. Each layer is
rounded before the export, as ONNX Runtime's `quantize_dynamic` would round it afterwards: that
function holds some eight copies of the float weights.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import onnx
import torch
from sentence_transformers import CrossEncoder
from torch import Tensor, nn
from torch.onnx.ops import symbolic, symbolic_multi_out

from workflow.models.pretrained import pretrained
from workflow.search.reranker import MAX_TOKENS, MODEL_FILE, TOKENIZER_FILE

# Without VNNI, x86 multiplies 8-bit numbers with a sum that can saturate; 7 bits cannot.
_LARGEST_WEIGHT = 64
_ROWS_AT_ONCE = 4096


class _Int8Linear(nn.Module):
    """A scale for each output. The input is rounded as it comes."""

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        weight = layer.weight.float().T
        scale = weight.abs().amax(0).clamp(min=1e-30) / _LARGEST_WEIGHT
        self.rounded = nn.Buffer((weight / scale).round().to(torch.int8).contiguous())
        self.scale = nn.Buffer(scale)
        self.bias = layer.bias

    def forward(self, values: Tensor) -> Tensor:
        rounded, scale, zero = symbolic_multi_out(
            "DynamicQuantizeLinear",
            [values],
            dtypes=[torch.uint8, torch.float32, torch.uint8],
            shapes=[values.shape, [], []],
        )
        shape = [*values.shape[:-1], len(self.scale)]
        sums = symbolic(
            "MatMulInteger", [rounded, self.rounded, zero], dtype=torch.int32, shape=shape
        )
        product = sums.float() * (scale * self.scale)
        return product if self.bias is None else product + self.bias


class _Int8Embedding(nn.Module):
    """One scale for the table, which is most of a multilingual model."""

    def __init__(self, layer: nn.Embedding) -> None:
        super().__init__()
        low, high = (float(bound) for bound in layer.weight.aminmax())
        self.scale = (max(high, 0) - min(low, 0)) / 255 or 1.0
        self.zero = round(-min(low, 0) / self.scale)
        self.rounded = nn.Buffer(torch.empty_like(layer.weight, dtype=torch.uint8))
        parts = (torch.split(table, _ROWS_AT_ONCE) for table in (layer.weight, self.rounded))
        for rows, rounded in zip(*parts, strict=True):
            rounded.copy_(((rows.float() / self.scale).round() + self.zero).clamp(0, 255))

    def forward(self, ids: Tensor) -> Tensor:
        return (nn.functional.embedding(ids, self.rounded).float() - self.zero) * self.scale

    @property
    def weight(self) -> Tensor:
        """DeBERTa reads its table of positions whole."""
        return (self.rounded.float() - self.zero) * self.scale


class _OnePair(nn.Module):
    """A single pair has no padding, so the graph needs no attention mask."""

    def __init__(self, network: nn.Module, *, segmented: bool) -> None:
        super().__init__()
        self.network = network
        self.segmented = segmented

    def forward(self, tokens: Tensor) -> Tensor:
        segments = tokens[1:] if self.segmented else None
        logits: Tensor = self.network(input_ids=tokens[:1], token_type_ids=segments).logits
        return logits


def _round_layers(parent: nn.Module) -> None:
    # A subclass may do more than its base, so it stays as it is.
    for name, layer in list(parent.named_children()):
        if type(layer) is nn.Linear:
            setattr(parent, name, _Int8Linear(layer))
        elif type(layer) is nn.Embedding:
            setattr(parent, name, _Int8Embedding(layer))
        else:
            _round_layers(layer)


def quantize(model: str, folder: Path) -> None:
    encoder = pretrained(
        CrossEncoder, model, device="cpu", model_kwargs={"attn_implementation": "eager"}
    )
    if encoder.model is None or encoder.num_labels != 1:
        raise SystemExit(f"{model} does not give one relevance score for a pair.")
    segmented = "token_type_ids" in encoder.tokenizer.model_input_names
    _round_layers(encoder.model.requires_grad_(False))
    for parameter in encoder.model.parameters():  # the last views of the mapped checkpoint
        parameter.data = parameter.to(torch.float32, copy=True)
    example = torch.stack([torch.full((16,), 100), torch.zeros(16, dtype=torch.long)])
    with TemporaryDirectory(dir=folder.parent) as scratch:
        built = Path(scratch, "built")
        built.mkdir()
        torch.onnx.export(
            _OnePair(encoder.model.float(), segmented=segmented).eval(),
            (example,),
            built / MODEL_FILE,
            input_names=["tokens"],
            dynamic_shapes=({1: torch.export.Dim("length", max=MAX_TOKENS)},),
            dynamo=True,
            verbose=False,
        )
        graph = onnx.load(built / MODEL_FILE, load_external_data=False)
        # The exporter's own shapes make the runtime fuse other layers, which moves the scores.
        del graph.graph.value_info[:]
        onnx.save(onnx.shape_inference.infer_shapes(graph), built / MODEL_FILE)
        encoder.tokenizer.backend_tokenizer.save(str(built / TOKENIZER_FILE))
        built.rename(folder)


if __name__ == "__main__":
    quantize(sys.argv[1], Path(sys.argv[2]))
