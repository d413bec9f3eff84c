"""The typed, frozen records that both readers produce."""
