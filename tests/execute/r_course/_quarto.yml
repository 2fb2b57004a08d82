project:
  type: default
execute:
  freeze: auto
