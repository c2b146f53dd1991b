import re
from pathlib import Path


def test_the_readme_example_answers_both_questions(capsys):
    readme = (Path(__file__).parents[2] / "README.md").read_text("utf-8")
    (example,) = re.findall(r"```python\n(.*?)```", readme, re.DOTALL)
    exec(example, {})
    output = capsys.readouterr().out
    assert re.search(r"Sensitivity +0\.90", output)
    assert float(re.search(r"low=([^,]+)", output)[1]) > 0
