"""Results as pictures, without Qt: a Look holds colors and a legend, a Scene the shapes."""
