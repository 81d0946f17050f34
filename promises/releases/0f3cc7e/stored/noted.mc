[M2] (vida)
#R B36/S23
#G 12
#N A glider and a block
#O The Vida authors
#C It has a name, a comment, a place, a generation and a rule. Café.
$$$$......*$.......*$.....***$
4 0 1 0 0
$$$$$$...**$...**$
4 3 0 0 0
5 0 0 2 4
