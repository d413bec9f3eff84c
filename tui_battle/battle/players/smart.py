from tui_battle.battle.players.chance import RandomPlayer


class SmartPlayer(RandomPlayer):
    pass
