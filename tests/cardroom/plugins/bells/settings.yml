step: 1
