"""`selvage tune`: searches the rules' knobs by timing them. See docs/Tuning.md."""
