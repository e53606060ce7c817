"""Labelling a Markov random field by min-sum belief propagation."""

from segmentation.methods.belief_propagation.belief_propagation import belief_propagation

__all__ = ["belief_propagation"]
