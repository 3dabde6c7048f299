"""What the data is: typed models, and the marshmallow schemas derived from them."""
