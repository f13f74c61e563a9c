"""The appliance's own scenes. Each game has more in its folder."""
