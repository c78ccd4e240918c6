"""What synthesised players say about and to the referee, with the snakes deck. Model-written."""

from companion.games.moves import Call

REMARKS = (
    "My length is rubbish.",
    "She always picks speed.",
    "Don't call girth.",
    "Why did you choose venom?",
    "I hate speed.",
    "Length again?",
    "Not length!",
    "Speed is the best one.",
    "What's your girth?",
    "What does endemism mean?",
    "You should have said length.",
    "Mine has no venom.",
    "I nearly picked girth.",
    "He won on speed.",
    "That's a good score.",
    "My speed is terrible.",
    "Is venom high or low?",
    "Please don't pick length.",
    "Girth never wins.",
    "Last time it was speed.",
    "Look at the length of that!",
    "I bet she calls venom toxicity.",
    "Hurry up and call.",
    "It's your turn.",
    "I need some help here.",
    "We haven't got much time.",
    "You can't undo that.",
    "My venom is really low.",
    "Speed, length, I don't know.",
    "Oh no.",
    "Good one.",
    "Well done.",
    "Let me think.",
    "Pass the crisps.",
    "That's not fair!",
    "The referee is slow.",
)

BARE_CALLS = {
    **{f"{name}.": Call(name) for name in ("Length", "Girth", "Speed", "Endemism score")},
    **dict.fromkeys(("Venom.", "Venom toxicity."), Call("Venom toxicity")),
}

PADDED_CALLS = {
    "Um, I'll go with length please.": Call("Length"),
    "Er, speed.": Call("Speed"),
    "Okay, I choose girth.": Call("Girth"),
    "Let's do venom.": Call("Venom toxicity"),
    "I'm going to go with speed.": Call("Speed"),
    "I'll have endemism, please.": Call("Endemism score"),
    "Right, I pick venom toxicity.": Call("Venom toxicity"),
    "Girth, please.": Call("Girth"),
    "Referee, length.": Call("Length"),
    "Referee, I call speed.": Call("Speed"),
}

CALLS_WITH_VALUES = {
    "Speed, seven.": Call("Speed", 7),
    "Girth, three out of ten.": Call("Girth", 3),
    "Venom toxicity, nine.": Call("Venom toxicity", 9),
    "My speed is five.": Call("Speed", 5),
    "Length, two hundred and twenty centimetres.": Call("Length", 220),
    "I call length, one hundred and ninety five.": Call("Length", 195),
    "Endemism score, two.": Call("Endemism score", 2),
}
