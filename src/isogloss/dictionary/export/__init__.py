"""Writing a dictionary for other tools and for readers.

`formats` chooses the format. Each format of another tool has a module of its name, with a function
`write(material, target)` that returns the number of items written. To add one, write that module
and add its name to `ExportFormat`.
"""
