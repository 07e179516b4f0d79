create table item(id int primary key, name varchar, price decimal(10, 2));
insert into item select x, 'n' || mod(x, 17), x / 3.0 from system_range(1, 5000);
create index by_name on item(name);
select name, count(*), sum(price) from item group by name order by name limit 4;
select id, rank() over (order by price desc) from item order by id desc limit 2;
with recursive counter(n) as (select 1 union all select n + 1 from counter where n < 5) select * from counter;
