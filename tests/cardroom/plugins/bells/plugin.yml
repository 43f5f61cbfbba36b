name: Bells
version: 1.0.0
main: PACKAGE.Bells
settings: PACKAGE.BellSettings
commands:
  bell:
    permission: bells.ring
    subcommands:
      ring: {permission: bells.ring, arguments: "[how]"}
      count: {permission: bells.ring}
      store: {permission: bells.ring}
      fetch: {permission: bells.ring}
      set: {permission: bells.ring, arguments: "<block>"}
permissions:
  bells.ring: {default: true}
