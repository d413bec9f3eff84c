"""The battle screen: its windows, its log, and how events are played on the stage."""
