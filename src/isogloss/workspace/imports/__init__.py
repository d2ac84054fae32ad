"""Adding a user's word lists, sentence pairs and transcripts to a workspace."""
