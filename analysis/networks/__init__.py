"""The pretrained networks, and the small fitted read-outs of what they see."""
