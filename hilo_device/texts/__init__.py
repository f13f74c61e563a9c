"""Words that the OLED, the TV, the phones and the owner's page share."""
