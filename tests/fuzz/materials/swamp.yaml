# Try it with: scree run cascade --materials examples/swamp.yaml --out swamp.gif
materials:
  slime:
    parent: water
    key: "#40ff80"
    palette: ["#3c9a4a", "#66c45a"]
    density: 1100
    viscosity: 0.7
    tags: [wet, alive]

  spores:
    phase: gas
    palette: ["#c8e06a", "#39442a"]
    lifetime: 300
    flammability: 0.5
    fuel: 8
    flame: fire

  # Naming a default changes only the keys given.
  sand:
    repose: 30

reactions:
  - inputs: [water, oil]
    outputs: [slime, same]
    chance: 0.002

  - inputs: [any alive, air]
    outputs: [same, spores]
    chance: 0.001
    direction: above
