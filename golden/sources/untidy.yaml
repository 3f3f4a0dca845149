# A table from Unreal that designers have since edited. Only the axe and the pie are items.
sources:
  - file: untidy.csv
    id: "{$key}"
    fields: {displayName: "{Name}", tags: "{Tags}", price: "{Price}"}
    blank: ["#N/A", Total]
entities:
  hero: {character: {bagSlots: 2}}
show: steps
script: |
  add axe_01
  add Pie
  inspect 0
  inspect 1
