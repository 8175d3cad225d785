"""From a question to its answer: the Workflow, the model's choice, its guard and the words."""
