"""The second implementation of every notion, on networkx and exact fractions. It shares no logic with the engines.

Each public definition in encodings/TOPIC.py has a function of the same name in TOPIC.py here, written another way.
"""
