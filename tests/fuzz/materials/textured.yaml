materials:
  tile:
    phase: solid
    trim: "#50a040"
    texture: {colors: ["#804020", "#c0a08080"], rows: ["0110", "1001"]}
  ink: {phase: liquid, palette: ["#10102080"], stain: "#101020", washes: true, pattern: strata}
  slab: {phase: solid, texture: {rows: ["102030ff405060ff"]}}
