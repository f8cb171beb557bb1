"""Pictures of graphs and SWIGs: `picture` says what to draw, `layout` and `routing` where, `svg` and `tikz` how."""
