"""The machine that Wardrum runs on: files, the network and other processes."""
