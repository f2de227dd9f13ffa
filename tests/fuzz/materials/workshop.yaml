# Heat, electricity, wind and richer reactions, with no C. Try it with
#   scree run forest --materials examples/workshop.yaml --out forest.gif

materials:
  # A winter's day: lakes freeze over, and smoke leans.
  air:
    temperature: -15
    wind: [0.6, 0]

  # Metal melts near lava, and sets again as it cools.
  metal:
    melts_at: 900
    melts_to: molten_metal
    latent_heat: 200
  molten_metal:
    phase: liquid
    palette: ["#ffb040", "#ffe090"]
    glow: 0.9
    density: 7000
    viscosity: 0.3
    temperature: 1100
    conductivity: 0.3
    freezes_at: 900
    freezes_to: metal

  # A sink of heat, and a vapour that condenses on it.
  chiller: {phase: solid, palette: "#60c0d0", conductivity: 1, temperature: -80, holds_temperature: true}
  vapour: {parent: steam, lifetime: 0, conductivity: 0.2, temperature: 150, condenses_at: 100, condenses_to: water}

  # A battery pulses twice a second. Copper carries that safely, and a coil turns it into heat.
  battery: {phase: solid, palette: "#d0c030", charge_speed: 16, pulse_period: 30, pulse_steps: 60}
  copper: {phase: solid, palette: "#b8703a", charge_speed: 16}
  coil: {phase: solid, palette: "#80504a", charge_speed: 2, conductivity: 0.6, charge_heat: 120}

  # It sinks and pools.
  chlorine: {phase: gas, palette: "#a8c040", density: 3, reach: 32}

  belt: {phase: solid, palette: "#50505c"}
  fan: {phase: solid, palette: "#7090a0"}
  vine: {parent: plant, palette: "#3a8a4a"}
  seed: {phase: powder, palette: "#c0a060", density: 900, windage: 0.8}
  mortar: {phase: liquid, palette: "#8a8680", density: 2000, viscosity: 0.8}
  frost_bomb: {phase: powder, palette: "#a0f0ff"}
  ore: {parent: stone, palette: "#7a6a58", hardness: 400, wear: 0.5}

reactions:
  # A third input.
  - inputs: [sand, water, ash]
    outputs: [mortar, mortar, mortar]
    chance: 0.1

  # A least age, and an input that must be absent.
  - inputs: [mortar]
    outputs: [stone]
    min_age: 600
    absent: any wet
    chance: 0.05

  # A condition on temperature, and a weighted choice.
  - inputs: [scrap, coal]
    min_temperature: 700
    chance: 0.05
    choices:
      - {outputs: [molten_metal, ash], weight: 3}
      - {outputs: [scoria, smoke], weight: 1}

  # Conditions on fire and on charge.
  - inputs: [coal, ore]
    burning: true
    outputs: [same, scrap]
    chance: 0.01
  - inputs: [copper, tnt]
    charged: true
    outputs: [same, fire]
    explosion: 20
  - inputs: [water, salt]
    charged: true
    outputs: [same, chlorine]

  # A patch.
  - inputs: [frost_bomb, water]
    outputs: [snow, ice]
    patch: 8

  # Velocities: a conveyor and a fan.
  - inputs: [belt, any powder]
    direction: above
    velocity: [1.5, 0]
  - inputs: [fan, any gas]
    direction: right
    velocity: [6, -1]

  # Growth that stops.
  - inputs: [seed, dirt]
    direction: below
    outputs: [vine, same]
    chance: 0.02
  - inputs: [vine, air]
    direction: above
    outputs: [same, vine]
    chance: 0.05
    max_growth: 40
