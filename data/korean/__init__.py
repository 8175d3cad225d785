"""The Korean language, read once: sentences, morphemes, modality, quantities and dates."""
