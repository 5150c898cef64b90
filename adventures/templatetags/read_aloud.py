from django import template

from adventures.pictures.read_aloud import read_aloud

register = template.Library()
register.simple_tag(read_aloud)
