"""Which of duo's states may follow which. `*` is any, and `@interrupted` the one that a defeat broke into."""

import re


def _edges(text):
    rows = re.findall(r"(?m)^(\S+): (.*(?:\n  .*)*)", text)
    return {(start, to) for start, following in rows for to in following.split()}


USUAL = _edges("""
start: begin_turn enemy_first_strike first_strike
first_strike: begin_turn end_demo partner_first_strike
partner_first_strike: begin_turn
enemy_first_strike: begin_turn
begin_turn: begin_player_turn run_away
end_turn: begin_turn
transfer_turn: next_enemy switch_to_partner switch_to_player
begin_player_turn: begin_partner_turn switch_to_player
begin_partner_turn: switch_to_partner transfer_turn
switch_to_player: prepare_player_menu
prepare_player_menu: player_menu
player_menu: defend end_player_turn player_change_partner player_move player_select_target run_away
  switch_to_partner
player_select_target: player_menu player_move
player_move: end_demo end_player_turn
player_change_partner: end_player_turn prepare_player_menu
run_away: end_battle transfer_turn
defend: end_player_turn
end_player_turn: begin_partner_turn end_turn prepare_player_menu
switch_to_partner: prepare_partner_menu
prepare_partner_menu: partner_menu
partner_menu: end_partner_turn partner_change_partner partner_select_target switch_to_player transfer_turn
partner_select_target: partner_menu partner_move
partner_move: end_demo end_partner_turn
partner_change_partner: end_partner_turn prepare_partner_menu
end_partner_turn: end_turn transfer_turn
next_enemy: end_turn enemy_move next_enemy
enemy_move: end_demo next_enemy
player_defeated: defeat
enemies_defeated: victory
victory: celebration end_battle
celebration: end_battle
defeat: @interrupted end_battle
end_demo: end_battle
end_training: end_battle
*: end_training
""")
WITH_ROLES_EXCHANGED = _edges("""
begin_turn: begin_partner_turn
prepare_player_menu: exchanged_player_menu
player_select_target: exchanged_player_menu
end_player_turn: transfer_turn
prepare_partner_menu: exchanged_partner_menu
partner_select_target: exchanged_partner_menu
exchanged_player_menu: player_select_target
exchanged_partner_menu: end_player_turn partner_select_target
""")
NOT_WITH_ROLES_EXCHANGED = _edges("""
begin_turn: begin_player_turn
begin_player_turn: begin_partner_turn
end_player_turn: begin_partner_turn
prepare_player_menu: player_menu
prepare_partner_menu: partner_menu
player_select_target: player_menu
partner_select_target: partner_menu
""")
TEST_FOR_VICTORY = """
first_strike partner_first_strike enemy_first_strike begin_turn begin_player_turn begin_partner_turn
end_player_turn end_partner_turn transfer_turn enemy_move
"""
TEST_FOR_DEFEAT = """
first_strike partner_first_strike enemy_first_strike begin_player_turn begin_partner_turn player_move
partner_move transfer_turn enemy_move
"""
ENDINGS = {"defeat": set(TEST_FOR_DEFEAT.split()), "victory": set(TEST_FOR_VICTORY.split())}
"""The states that test for each."""
