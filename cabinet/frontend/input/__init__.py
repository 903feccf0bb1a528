"""From keys, pads and touches to actions and the stick's switches."""
