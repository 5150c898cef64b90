from django.urls import include, path

from sheets.shop import views

at_the_table = [
    path("sheets/<int:creature_id>/shop/", views.shop, name="shop"),
    path("sheets/<int:creature_id>/shop/buy/", views.buy, name="buy"),
    path("items/<int:item_id>/sell/", views.sell, name="sell"),
    path("prices/", views.prices, name="prices"),
    path("prices/meant/", views.meant, name="ware-meant"),
    path("prices/add/", views.add_ware, name="add-ware"),
    path("prices/<slug:ware_key>/edit/", views.edit_ware, name="edit-ware"),
    path("prices/<slug:ware_key>/drop/", views.drop_ware, name="drop-ware"),
]

urlpatterns = [path("c/<int:campaign_id>/", include(at_the_table))]
