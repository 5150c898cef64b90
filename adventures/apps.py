from django.apps import AppConfig


class AdventuresConfig(AppConfig):
    name = "adventures"

    def ready(self) -> None:
        from adventures.exploring import hooks as exploring
        from adventures.limits import LIMITS
        from adventures.nights import hooks as nights
        from adventures.pictures import hooks as pictures
        from adventures.room_foes import hooks as room_foes
        from adventures.treasure import hooks as treasure
        from campaigns import limits

        limits.limits += LIMITS
        exploring.register()
        nights.register()
        pictures.register()
        room_foes.register()
        treasure.register()
