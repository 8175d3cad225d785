import pytest
from sentence_transformers import CrossEncoder
from transformers import BertConfig, BertForSequenceClassification

from workflow.models.pretrained import pretrained

pytestmark = pytest.mark.slow


def test_a_model_without_its_tokenizer_is_fetched_again_and_never_used(tmp_path):
    config = BertConfig(hidden_size=12, intermediate_size=12, num_hidden_layers=1, num_labels=1)
    BertForSequenceClassification(config).save_pretrained(tmp_path)
    offline = []

    def load(name, local_files_only=False):
        offline.append(local_files_only)
        return CrossEncoder(name)

    with pytest.raises(OSError, match="tokenizer"):
        pretrained(load, str(tmp_path))
    assert offline == [True, False]
