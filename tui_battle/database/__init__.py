"""What content is: typed, frozen records, formulas, and the readers that fill them."""
