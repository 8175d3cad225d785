"""Why a claim that shares a rule's figures and most of its words may still be untrue."""
