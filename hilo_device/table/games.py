from hilo_device.table.game_logic import logic_in_play

__all__ = ["logic_in_play"]
