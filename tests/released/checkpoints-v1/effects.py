from swigsat.logic import *


def identified_effect(G: Admg, a: Vertex, y: Vertex):
    return a != y and a in an(G, y) and identified(G, a, y)
