from django.urls import URLPattern

at_the_table: list[URLPattern] = []
