extends: nothing
materials:
  a: &x {phase: powder, key: 0x112233, tags: "p, q", user_data: 0xff, needs_air: no}
  b: {parent: a, phase: liquid, reach: 3, douses: yes, boils_to: a}
  c: {phase: solid, ignites: true, lifetime: 3, becomes: b}
reactions:
- {inputs: [air, any p], outputs: [c, ~], direction: beside}
