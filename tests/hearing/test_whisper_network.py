"""Our Whisper against the outputs of the reference, which reference/record.py records."""

import json
from pathlib import Path

import numpy as np
import pytest
import soundfile

from companion.base.errors import BadInput
from companion.hearing.whisper import graphs, weights
from companion.hearing.whisper.kernels import Linear
from companion.hearing.whisper.network import Transformer
from tests.hearing.models import downloaded

REFERENCE = Path(__file__).with_name("reference")
OUTPUTS = json.loads((REFERENCE / "outputs.json").read_text())
OPENING = ["<start>", "<en>", "<transcribe>", "<plain>"]


@pytest.fixture(scope="module", params=["whisper-tiny", "whisper-base"])
def sized(request):
    return request.param, Transformer(weights.load(downloaded(request.config, request.param)))


def begun(network, voice):
    samples, _ = soundfile.read(REFERENCE / f"{voice}.flac", dtype="float32")
    prompt = ["<earlier>", *OUTPUTS["prompts"][voice]] if OUTPUTS["prompts"][voice] else []
    return network.begin(network.listen(samples), [*map(network.tokens.index, prompt + OPENING)])


@pytest.mark.slow
@pytest.mark.parametrize("voice", OUTPUTS["prompts"])
def test_it_gives_the_probabilities_of_the_reference(sized, voice):
    size, network = sized
    drafts, errors = begun(network, voice), []
    for step in OUTPUTS[size][voice]:
        tokens = [*map(network.tokens.index, step)]
        errors.append(np.abs(np.exp(drafts.next_token[0, tokens]) - [*step.values()]).max())
        drafts = network.extend(drafts, [0], tokens[:1])
    assert max(errors) < 0.25
    assert np.mean(errors) < 0.1


@pytest.mark.slow
def test_drafts_do_not_see_each_other(sized):
    _, network = sized
    one, two, hundred = map(network.tokens.index, (" one", " two", " hundred"))
    start = begun(network, "slt")
    alone = network.extend(network.extend(start, [0], [one]), [0], [hundred])
    among = network.extend(network.extend(start, [0, 0], [two, one]), [0, 1], [two, hundred])
    assert np.exp(among.next_token[1]) == pytest.approx(np.exp(alone.next_token[0]), abs=0.01)
    assert np.abs(np.exp(among.next_token[0]) - np.exp(alone.next_token[0])).max() > 0.1


def test_the_largest_products_do_not_overflow():
    matrix = np.array([[127] * 2048, [-127] * 2048], np.int8)
    layer = Linear(matrix, np.full(2, 1 / 127, np.float32), np.ones(2, np.float32))
    rows = np.array([[3] * 2048, [0] * 2048], np.float32)
    assert layer(rows) == pytest.approx(np.array([[6145, -6143], [1, 1]]), rel=1e-5)


def test_stored_weights_come_back_as_they_were_and_a_changed_byte_is_noticed(tmp_path):
    stored = {"rows": np.arange(6.0).reshape(2, 3), "columns": np.arange(6).reshape(2, 3).T}
    np.savez(path := tmp_path / weights.FILE, **stored)
    np.testing.assert_equal(dict(weights.load(tmp_path)), stored)
    path.write_bytes(path.read_bytes().replace(np.float64(5).tobytes(), np.float64(7).tobytes()))
    with pytest.raises(BadInput, match="damaged"):
        weights.load(tmp_path)


def test_a_graph_is_built_once_and_again_if_it_is_damaged(home, monkeypatch):
    def doubled():
        layer = Linear(np.array([[2]], np.int8), np.ones(1, np.float32), np.zeros(1, np.float32))
        return layer(np.array([[3]], np.float32)).item()

    assert doubled() == pytest.approx(6)
    (kept,) = home.glob("whisper-graphs-*/*")
    kept.write_bytes(kept.read_bytes()[:100])
    assert doubled() == pytest.approx(6)
    monkeypatch.setattr(graphs, "linear", lambda *_, **__: pytest.fail("onnx was needed"))
    assert doubled() == pytest.approx(6)
