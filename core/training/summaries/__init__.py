"""Learning and evaluating the policies that grow summaries."""
