"""The one way out to the network: time-outs, rate limits, retries and a disk cache."""
