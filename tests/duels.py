"""Small scenarios for the tests of `sarkad odds` and `sarkad duel`."""

FIGHTERS = """system = "sarkad"
seed = 1

[[fighters]]
name = "Aude"
initiative = 80
health = 40
energy = 10
attack = 22
weapon = { kind = "sword", attack = 12 }

[[fighters]]
name = "Bran"
initiative = 20
health = 45
energy = 10
armour.legs = { defence = 5 }
"""
TURN = '[[turns]]\nactor = "Aude"\naction = "armed"\ntarget = "Bran"\nlocation = "legs"\n'
ARENA = """system = "arena"
fighters = [
  { name = "Ana", health = 30, strength = 60, endurance = 45, speed = 1 },
  { name = "Bo", health = 20, strength = 47, endurance = 55, dexterity = 60 },
]
"""
