"""What the help screen says outside battle."""

RUN_HELP = (
    "A run is a few acts. Each is a map of branching roads that ends at a boss.",
    "",
    "A fight pays a choice of rewards, and an elite a rarer one. With the advantage you strike first; "
    "an ambush strikes first, and pays double. Camps heal, shops sell, and events ask you to choose.",
    "",
    "Wounds and the bag carry over from fight to fight. Between fights, the party menu uses items "
    "and changes what everyone wears.",
    "",
    "The run is saved after every decision, in battle too, so you can quit at any moment.",
)
