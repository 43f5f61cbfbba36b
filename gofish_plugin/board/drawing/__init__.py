"""What every picture is made from: colours, letters, cards, buttons and the layout."""
